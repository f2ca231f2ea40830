"""Whatever is in a file, the answer is trials or an `InputError`."""

import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalwidgets import InputError
from evalwidgets.inputs.score_files import read_trials
from tests.files.samples import SAMPLES
from tests.files.test_arrays import npy

pytestmark = pytest.mark.filterwarnings("ignore:.*skipped as a title")

PIECES = st.sampled_from(
    [
        *(bytes([byte]) for byte in b' \t,;|"#-.\n\r\0\xff\x0c012e'),
        *(b"nan", b"inf", b"1e999", b"0.5", b"target", b"spoof", b"label", b"score", b"\n\n"),
        *(text.encode() for text in ("\ufeff", "\xa0", "٣", "²", "\u2028", "ınf")),
    ]
)
OPTIONS = st.sampled_from(
    [{}] * 8
    + [{"score": 0}, {"score": -1}, {"label": 0}, {"label": 1, "score": 1}, {"pos_label": 1}]
    + [{"layout": name} for name in ("bob-4", "kaldi", "pyeer", "pyeer-histogram")]
)
FILES = [
    *({name: file.text().encode() for name, file in files.items()} for files in SAMPLES.values()),
    {"path": npy([[0.25, 0.75], [0.5, 0.5]]), "key": npy([1, 0])},
    {"genuine": npy([3, 4]), "impostor": npy([1.0, 2.0])},
    {"path": gzip.compress(b"1 0.5\n-1 0.25\n", mtime=0)},
]


@st.composite
def damaged(draw):
    files = dict(draw(st.sampled_from(FILES)))
    for _ in range(draw(st.integers(1, 4))):
        name = draw(st.sampled_from(list(files)))
        start = draw(st.integers(0, len(files[name])))
        stop = start + draw(st.sampled_from([0, 0, 1, 4, 20, 999]))
        files[name] = files[name][:start] + draw(PIECES) + files[name][stop:]
    return files


@st.composite
def noise(draw):
    names = draw(st.sampled_from([["path"], ["path", "key"], ["genuine", "impostor"]]))
    return {name: b"".join(draw(st.lists(PIECES, max_size=20))) for name in names}


@settings(max_examples=500)
@given(files=damaged() | noise(), options=OPTIONS)
def test_a_malformed_file_gives_trials_or_an_input_error(tmp_path_factory, files, options):
    paths = {name: tmp_path_factory.getbasetemp() / f"malformed-{name}" for name in files}
    for name, content in files.items():
        paths[name].write_bytes(content)
    try:
        trials = read_trials(**paths, **options)
    except InputError:
        return
    assert trials.is_genuine.dtype == bool
    assert trials.is_genuine.shape == trials.score.shape
    assert not np.isnan(trials.score).any()
    assert trials.table is None or len(trials.table) == len(trials.score)
