"""The same six trials in every text layout."""

from dataclasses import dataclass, field

# Reference, probe's subject, probe, score.
TRIALS = [
    ("ann", "ann", "ann/1", "0.91"),
    ("ann", "ben", "ben/1", "-0.12"),
    ("007", "7", "7/1", "0.33"),
    ("NA", "NA", "NA/1", "0.64"),
    ("ben", "ben", "ben/2", "12.5"),
    ("ben", "ann", "ann/2", "0.05"),
]
GENUINE = [0.91, 0.64, 12.5]
IMPOSTOR = [-0.12, 0.33, 0.05]


@dataclass
class File:
    rows: list
    header: list = field(default_factory=list)
    separator: str = " "

    def text(self):
        rows = [self.header, *self.rows] if self.header else self.rows
        return "".join(self.separator.join(row) + "\n" for row in rows)


def file(fields, labels=("", ""), header="", separator=" ", only=None, reverse=False):
    rows = [
        fields.format(ref=ref, who=who, probe=probe, score=score, label=labels[ref == who]).split()
        for ref, who, probe, score in (TRIALS[::-1] if reverse else TRIALS)
        if only in (None, ref == who)
    ]
    return File(rows, header.split(), separator)


TARGET, BITS = ("nontarget", "target"), ("0", "1")
SAMPLES = {
    "pyeer": {"genuine": file("{score}", only=True), "impostor": file("{score}", only=False)},
    "pyeer-names": {
        "genuine": file("{ref} {probe} {score}", only=True),
        "impostor": file("{ref} {probe} {score}", only=False),
    },
    "pyeer-pairs": {"path": file("{ref} {probe} {score}"), "key": file("{ref} {probe}", only=True)},
    "bob-2": {"path": file("{label} {score}", ("-1", "1"))},
    "bob-4": {"path": file("{ref} {who} {probe} {score}")},
    "bob-5": {"path": file("{ref} m1 {who} {probe} {score}")},
    "bob-csv": {
        "path": file("{who} {ref} {score}", BITS, "probe_subject_id bio_ref_subject_id score", ",")
    },
    "kaldi": {
        "path": file("{ref} {probe} {score}"),
        "key": file("{ref} {probe} {label}", TARGET, reverse=True),
    },
    "kaldi-eer": {"path": file("{score} {label}", TARGET)},
    "voxceleb": {
        "path": file("{score} {ref} {probe}"),
        "key": file("{label} {ref} {probe}", BITS, reverse=True),
    },
    "kaldi-scores-voxceleb-key": {
        "path": file("{ref} {probe} {score}"),
        "key": file("{label} {ref} {probe}", BITS, reverse=True),
    },
    "speechbrain": {"path": file("{ref} {probe} {label} {score}", BITS)},
    "label-first": {"path": file("{label} {ref} {probe} {score}", BITS)},
    "label-last": {"path": file("{ref} {probe} {score} {label}", BITS)},
    "asvspoof-cm": {
        "path": file("{probe} {score}", BITS, "filename cm-score", "\t"),
        "key": file(
            "{probe} {label}", ("spoof", "bonafide"), "filename cm-label", "\t", reverse=True
        ),
    },
    "asvspoof-sasv": {
        "path": file(
            "{ref} {probe} - - {score}", BITS, "spk filename cm-score asv-score sasv-score", "\t"
        ),
        "key": file(
            "{ref} {probe} bonafide {label}", TARGET, "spk filename cm-label asv-label", "\t"
        ),
    },
    "asvspoof-fusion": {
        "path": file("{score} {label}", ("2.0", "1.0"), "asv_score sasv_label", ",")
    },
    "sasv": {"path": file("{ref} {probe} {score} {label}", TARGET)},
    "deepface": {
        "path": file(
            "{ref} {probe} {label} {score}", ("No", "Yes"), "file_x file_y Decision Net_cosine", ","
        )
    },
    "csv": {"path": file("{label} {score}", ("impostor", "genuine"), "label score", ",")},
}
