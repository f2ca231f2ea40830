"""What cannot be read for certain is refused, with the cause and the way on."""

import gzip

import pytest

from evalwidgets import InputError
from evalwidgets.inputs.score_files import read_trials
from evalwidgets.inputs.score_files.source import LONGEST_LINE
from tests.files.samples import SAMPLES

THREE = "S E1 5.1 target\nS E2 0.2 nontarget\nS E3 -1.4 spoof\nS E4 nan spoof\n"


@pytest.mark.parametrize("n_good", [0, 3, 500])
@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("1 0.5", "1 0.5x", "'0.5x' is not a number"),
        ("1 0.5", "1", "1 field where"),
        ("1 0.5", "1 0.5 0.7", "3 fields where"),
        ("1 0.5", "2 0.5", "label '2'"),
        ("1 0.5", "1 0,5", "decimal mark"),
        ("1 0.5", "1 1_0", "not a number"),
        ("1,0.5", "1", "1 field where"),
        ("1,0.5", ",0.5", "label is missing"),
        ("1;0,5", "1;1.250", "decimal mark"),
        ("0.5 target", "0.5", "1 field where"),
        ("0.5 target", "0.5 tagret", "label 'tagret'"),
        ("a a p 0.5", "a b 0.5", "3 fields where"),
        ("a a p 0.5", "b b q oops", "'oops' is not a number"),
        ("a,a,p,0.5", "a,,p,0.5", "id is missing"),
        ("a a p 0.5", "a \udce9 p 0.5", "not UTF-8"),
    ],
)
def test_a_bad_line_is_named_by_its_number_in_the_file(write, good, bad, cause, n_good):
    text = "# run\n\n" + f"{good}\n\n" * n_good + f"{bad}\n" + f"{good}\n" * 6
    with pytest.raises(InputError, match=f"line {3 + 2 * n_good}: .*{cause}"):
        read_trials(write(text.encode(errors="surrogateescape")))


@pytest.mark.parametrize("layout", SAMPLES)
def test_a_cut_last_line_is_refused(write, layout):
    paths = {name: write(file.text(), name) for name, file in SAMPLES[layout].items()}
    first = next(iter(paths.values()))
    text = first.read_text()
    first.write_text(text + "ann\n")
    with pytest.raises(InputError, match=f"line {text.count(chr(10)) + 1}:"):
        read_trials(**paths)


@pytest.mark.parametrize("row", [2**17, 2**18])
def test_a_long_line_is_found_where_pandas_starts_a_block(write, row):
    with pytest.raises(InputError, match=f"line {row + 1}: 6 fields"):
        read_trials(write("a a p 0.5\n" * row + "a a p 0.5 b 1\n" + "a b p 0.1\n"))


def test_line_numbers_count_the_lines_inside_a_quoted_cell(write):
    path = write('note,label,score\na,1,0.5\nb,0,0.1\n"two\nlines",1,0.5\nc,0,0.1\nd,0,x\n')
    with pytest.raises(InputError, match="line 7: the score 'x'"):
        read_trials(path)


def test_stray_quotes_swallow_no_lines(write):
    path = write("a a p 0.5\n" * 300 + 'a b "p 0.1\na b p 0.2\na b p" 0.3\n')
    assert len(read_trials(path).score) == 303


def test_a_third_class_must_be_placed(write):
    path = write(THREE)
    for options in [{}, {"pos_label": "target"}]:
        with pytest.raises(InputError, match=r"line 3: .*'spoof' \(2\).*pos_label= and neg_label="):
            read_trials(path, **options)

    trials = read_trials(path, pos_label="Target", neg_label="nontarget")
    assert (trials.score.tolist(), trials.failed) == ([5.1, 0.2], (0, 0))
    assert trials.left_out == {"spoof": 2}

    trials = read_trials(path, pos_label=["target", "nontarget"])
    assert (trials.is_genuine.tolist(), trials.failed) == ([True, True, False], (0, 1))

    trials = read_trials(path, neg_label=["spoof", "nontarget"])
    assert (trials.is_genuine.tolist(), trials.left_out) == ([True, False, False], {})


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("label,score\ngenuine,about 1\nimpostor,0.5\nimpostor,0.2\n", {}, "line 2: the score"),
        ("genuine,oops\nimpostor,0.5\ngenuine,0.2\n", {}, "line 1: the score"),
        ("label,score\n", {}, "score"),
        ("0.5\n0.7\n", {}, "genuine= and impostor="),
        ("a b 0.5\nc d 0.7\n", {}, "key="),
        ("1 a.wav b.wav\n0 a.wav c.wav\n", {}, "no scores.*key="),
        ("a a 0 0.5\na b 1 0.7\n", {}, "layout='bob-4'.*label=2"),
        ("a b p 0.5\na c p 0.7\n", {}, "no line's two subjects match"),
        ("1 0\n0 1\n", {}, "could be the score: 0, 1. Pass score="),
        ("label,a,b\n1,0.5,0.6\n", {}, "could be the score: 'a', 'b'. Pass score="),
        ("id,fold,score\na,1,0.5\nb,0,0.1\n", {}, "no clear label column.*'fold'.*label="),
        ("class,decision,score\n1,1,0.5\n", {}, "'class', 'decision'. Pass label="),
        ("label,score\ncat,0.5\ndog,0.1\n", {}, "'cat'.*'dog'.*pos_label="),
        ("1 0.5\n0 0.1\n-1 0.2\n", {}, "pos_label="),
        ("label;score\n1;1,250\n0;980\n", {}, "line 2: .*thousands"),
        ("1 nan\n-1 nan\n", {}, "All 2 scores are NaN"),
        ("label,score\n1,True\n0,False\n", {}, "line 2: .*not a number"),
        ("label,score\n1,0.5\n", {"score": "sim"}, "score='sim'.*'label', 'score'"),
        ("label,score\n1,0.5\n", {"score": 2}, "score=2"),
        (THREE, {"pos_label": "tagret"}, "pos_label has 'tagret'"),
        (THREE, {"pos_label": "spoof", "neg_label": ["spoof"]}, "both have 'spoof'"),
        (THREE, {"layout": "bob-5"}, "layout='bob-5' has the fields"),
        (THREE, {"layout": "kaldi"}, "not a layout for one file.*'bob-4'"),
        ("1 0.5\n".encode("utf-16"), {}, "not UTF-8"),
        (gzip.compress(b"1 0.5\n" * 999, mtime=0)[:-9], {}, "cannot be read"),
    ],
)
def test_a_file_that_is_unclear_says_what_to_do(write, text, options, message):
    with pytest.raises(InputError, match=message):
        read_trials(write(text), **options)


@pytest.mark.parametrize(
    ("scores", "key", "message"),
    [
        ("a b 0.5\n\nb a 0.1\n", "a b target\n", "scores', line 3: .*'b a' is not in key="),
        ("a b 0.5\n", "a b target\na c nontarget\n", "key', line 2: .*'a c' has no score"),
        ("a b 0.5\na c 0.1\n", "a b\na d\n", "key', line 2: .*'a d' has no score"),
        ("007 b 0.5\n", "7 b target\n", "'007 b' is not in"),
        ("a b 0.5\na b 0.6\n", "a b target\n", "scores', line 2: .*duplicate of line 1"),
        ("a b 0.5\n", "a b target\na b target\n", "key', line 2: .*duplicate of line 1"),
        ("a b 0.5\na c 0.1\n", "a b\na c\n", "blind"),
        ("filename sasv-score\nE 0.5\n", "filename cm-label\nE bonafide\n", "no clear label"),
        ("0.5\n0.1\n", "1 a b\n0 a c\n", "never on row order"),
        ("11 12 57\n11 13 20\n", "11 12 target\n11 13 nontarget\n", "layout='kaldi'"),
        ("a b 0.5\na c 0.1\n", "a c spoof\na b target\n", "key', line 1: .*'spoof'"),
    ],
)
def test_scores_and_key_must_agree(write, scores, key, message):
    with pytest.raises(InputError, match=message):
        read_trials(write(scores), write(key, "key"))


@pytest.mark.parametrize(
    ("impostor", "layout", "message"),
    [
        ("412\n37\n5\n0\n", None, "layout='pyeer' .*layout='pyeer-histogram'"),
        ("412\n\n3.5\n", "pyeer-histogram", "line 3: 3.5 is not a count"),
        (f"{2**53 - 1}\n1\n", "pyeer-histogram", "less than 9,007,199,254,740,992"),
        ("score\n#DIV/0!\n0.1\n0.2\n", None, "line 2: the score"),
        ("id,score\na,0.1\nb,0.2\nTotal,0.3\n", None, "line 4: .*summary"),
        ("0.1 0.2 0.3\n", None, "could be the score"),
        ("0.1\n" * 9 + "mean 0.1\n", None, "line 10: 2 fields"),
    ],
)
def test_an_unclear_list_is_refused(write, impostor, layout, message):
    with pytest.raises(InputError, match=message):
        read_trials(genuine=write("3\n4\n"), impostor=write(impostor, "other"), layout=layout)


def test_the_longest_line(write):
    line = "a a {} 0.5"
    fits = line.format("p" * (LONGEST_LINE - len(line.format(""))))
    assert read_trials(write(fits + "\n")).score.tolist() == [0.5]
    with pytest.raises(InputError, match="line 1: over 100,000 characters"):
        read_trials(write(fits + "0\n"))


def test_arguments_that_do_not_go_together(write, tmp_path):
    path = write("1 0.5\n")
    for arguments, message in [
        ({}, "Pass either"),
        ({"genuine": path}, "both genuine= and impostor="),
        ({"path": path, "genuine": path, "impostor": path}, "Pass either"),
        ({"genuine": path, "impostor": path, "pos_label": 1}, "pos_label= has no meaning"),
        ({"path": tmp_path / "absent"}, "is not a file"),
        ({"path": [0.5]}, "not a list"),
    ]:
        with pytest.raises(InputError, match=message):
            read_trials(**arguments)
