"""Every layout needs only its paths, however it was saved."""

import gzip
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from evalwidgets.inputs.score_files import read_trials
from tests.files.samples import GENUINE, IMPOSTOR, SAMPLES


def cells(file, change):
    return replace(file, rows=[[change(cell) for cell in row] for row in file.rows])


def commas(file):
    return cells(file, lambda cell: cell.replace(".", ","))


def upper(file):
    file = cells(file, lambda cell: cell.upper())
    return replace(file, header=[name.upper() for name in file.header])


def quoted(file):
    return cells(file, lambda cell: f'"{cell}"')


SAVED = {
    "plain": lambda f: f.text(),
    "comma": lambda f: replace(f, separator=",").text(),
    "comma and space": lambda f: replace(f, separator=", ").text(),
    "padded semicolon": lambda f: replace(f, separator=" ; ").text(),
    "tab": lambda f: replace(f, separator="\t").text(),
    "aligned": lambda f: re.sub("(?m)^", "  ", replace(f, separator="   ").text()),
    "decimal comma": lambda f: replace(commas(f), separator=";").text(),
    "decimal comma and space": lambda f: replace(commas(f), separator=" ").text(),
    "quoted decimal comma": lambda f: replace(quoted(commas(f)), separator=",").text(),
    "quoted": lambda f: quoted(f).text(),
    "byte-order mark": lambda f: "\ufeff" + f.text(),
    "windows": lambda f: f.text().replace("\n", "\r\n"),
    "classic mac": lambda f: f.text().replace("\n", "\r"),
    "upper case": lambda f: upper(f).text(),
    "blank rows": lambda f: "\n" + f.text().replace("\n", "\n \n\n"),
    "rows of separators": lambda f: replace(f, separator=";").text().replace("\n", "\n;;;\n"),
    "trailing separator": lambda f: replace(f, separator=";").text().replace("\n", ";\n"),
    "no last line end": lambda f: f.text().rstrip(),
    "minus sign": lambda f: re.sub(r"-(\d)", "−\\1", f.text()),
    "remark": lambda f: "# run two, 2024\n" + f.text(),
    "title": lambda f: "Results of the second run, as exported on Monday\n\n" + f.text(),
    "gzip": lambda f: gzip.compress(f.text().encode()),
}


@pytest.mark.filterwarnings("ignore:.*skipped as a title")
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", SAMPLES)
def test_a_layout_reads_the_same_however_it_is_saved(write, layout, saved):
    paths = {name: write(SAVED[saved](file), name) for name, file in SAMPLES[layout].items()}
    trials = read_trials(**paths)
    assert trials.score[trials.is_genuine].tolist() == GENUINE
    assert trials.score[~trials.is_genuine].tolist() == IMPOSTOR
    assert (trials.failed, trials.left_out, trials.weight) == ((0, 0), {}, None)


@pytest.mark.parametrize(
    "layout",
    [
        *("pyeer", "pyeer-pairs", "bob-2", "bob-4", "bob-5"),
        *("kaldi", "kaldi-eer", "voxceleb", "speechbrain", "sasv"),
    ],
)
def test_a_layout_can_be_named(write, layout):
    paths = {name: write(file.text(), name) for name, file in SAMPLES[layout].items()}
    trials = read_trials(**paths, layout=layout)
    assert trials.score[trials.is_genuine].tolist() == GENUINE


@pytest.mark.parametrize("layout", [name for name in SAMPLES if "genuine" not in SAMPLES[name]])
def test_a_tidy_file_is_not_walked_line_by_line(write, monkeypatch, layout):
    monkeypatch.delattr("evalwidgets.inputs.score_files.body._walk")
    paths = {name: write(file.text(), name) for name, file in SAMPLES[layout].items()}
    assert len(read_trials(**paths).score) == 6


@pytest.mark.parametrize("untidy", ["", ",\n"])
def test_scores_are_the_floats_that_python_reads(write, untidy):
    rng = np.random.default_rng(0)
    values = rng.normal(size=3000) * 10.0 ** rng.integers(-30, 30, 3000)
    texts = [form.format(x) for form in ("{!r}", "{:.25e}", "{:.12f}") for x in values.tolist()]
    path = write("".join(f"{i % 2},{text}\n" for i, text in enumerate(texts)) + untidy)
    assert read_trials(path).score.tolist() == [float(text) for text in texts]


def test_nan_is_a_failure_and_the_table_stays_aligned(write):
    path = write("ann ann p1 nan\nann ben p2 0.1\nben ben p3 inf\n007 7 p4 NaN\nben ann p5 NA\n")
    trials = read_trials(path)
    assert trials.failed == (1, 2)
    assert trials.score.tolist() == [0.1, np.inf]
    assert trials.table.to_dict("list") == {
        "claimed_id": ["ann", "ben"],
        "real_id": ["ben", "ben"],
        "probe": ["p2", "p3"],
    }
    assert trials.identities.tolist() == [[0, 1], [1, 1]]


def test_what_pandas_and_numpy_write_by_default(tmp_path):
    path = tmp_path / "scores.csv"
    pd.DataFrame({"y_true": [True, False, True], "score": [0.9, 0.1, np.nan]}).to_csv(path)
    trials = read_trials(path)
    assert (trials.score.tolist(), trials.failed, trials.identities) == ([0.9, 0.1], (1, 0), None)

    np.savetxt(path, [[1, 0.5], [0, 0.25]], header="label score")
    assert read_trials(path).is_genuine.tolist() == [True, False]

    for values, header in [([0.5, 0.25, 0.75], True), ([412, 37, 999], False)]:
        pd.Series(values).to_csv(path, header=header)
        assert read_trials(genuine=path, impostor=path).score.tolist() == values * 2

    for values in ([np.nan, 0.5, 0.25], [0.5, 0.25, np.nan]):
        pd.DataFrame({"score": values}).to_csv(path, index=False)
        assert read_trials(genuine=path, impostor=path).failed == (1, 1)


def test_lines_of_a_pyeer_list_may_differ_in_width(write):
    for text in ["0.82\nann_1 ann_2 0.77\n", "ann_1 ann_2 0.82\n0.77\n"]:
        trials = read_trials(genuine=write(text), impostor=write("0.1\n", "impostor"))
        assert trials.score.tolist() == [0.82, 0.77, 0.1]


def test_numbered_subjects_are_not_taken_for_labels(write):
    trials = read_trials(write("1 1 s1/1 0.9\n1 0 s0/1 0.2\n0 0 s0/2 0.8\n"))
    assert trials.is_genuine.tolist() == [True, False, True]


def test_the_order_of_a_pair_matters(write):
    trials = read_trials(write("a b 0.9\nb a 0.1\n"), write("b a nontarget\na b target\n", "key"))
    assert trials.is_genuine.tolist() == [True, False]


def test_id_columns_are_paired_by_name(write):
    scores = write("enrol,test,score\na,b,0.9\nb,a,0.1\n")
    key = write("Test,Enrol,sex,label\nb,a,f,1\na,b,m,0\n", "key")
    assert read_trials(scores, key).is_genuine.tolist() == [True, False]


def test_the_countermeasure_score_goes_with_its_own_label(write):
    scores = write("spk filename cm-score asv-score sasv-score\nS E1 2.5 0.1 -\nS E2 -1.5 0.7 -\n")
    key = write("spk filename cm-label asv-label\nS E2 spoof spoof\nS E1 bonafide nontarget\n", "k")
    trials = read_trials(scores, key, score="cm-score")
    assert trials.score[trials.is_genuine].tolist() == [2.5]


def test_a_histogram_is_kept_as_weights(write):
    files = {"genuine": write("3\n4\n"), "impostor": write(f"{10**15}\n0\n37\n0\n", "impostor")}
    trials = read_trials(**files, layout="pyeer-histogram")
    assert trials.score.tolist() == [3, 4, 0, 2]
    assert trials.weight.tolist() == [1, 1, 10**15, 37]


def test_a_title_with_no_header_below_it_is_reported(write):
    with pytest.warns(UserWarning, match="Line 1, 'oops', was skipped"):
        trials = read_trials(genuine=write("oops\n0.9\n0.8\n"), impostor=write("0.1\n", "other"))
    assert trials.score.tolist() == [0.9, 0.8, 0.1]


@pytest.mark.parametrize("line", ["b b p 0.9 ", " b  b p 0.9", "b\tb\tp\t0.9", "b\t b p 0.9"])
def test_spacing_may_change_below_the_first_lines(write, line):
    trials = read_trials(write("a a p 0.5\na b p 0.1\n" * 150 + line + "\n"))
    assert (trials.is_genuine[-1], trials.score[-1]) == (True, 0.9)
