"""The training peer: TF-IDF and a linear SVM, with facts and background as extra documents.

Prints the seconds from reading the files to a fitted model, then top-1 accuracy.
"""

import csv
import gzip
import sys
import time
from collections import defaultdict

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

CREDITS = ("name", "directedBy", "writtenBy", "starredBy", "distributedBy", "genre", "country")


def read(path: str) -> list[dict[str, str]]:
    opener = gzip.open if path.endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main(films: str, facts: str, background: str, training: str, test: str) -> None:
    csv.field_size_limit(2**30)
    start = time.perf_counter()
    known: dict[str, list[str]] = defaultdict(list)
    for film in read(films):
        known[film["id"]] += [film[column] for column in CREDITS]
    for fact in read(facts):
        known[fact["subject"]].append(fact["object"])
    rows = read(training) + read(background)
    rows += [{"entity": entity, "text": " ".join(names)} for entity, names in known.items()]
    words = TfidfVectorizer(sublinear_tf=True, strip_accents="unicode")
    svm = LinearSVC().fit(words.fit_transform(row["text"] for row in rows), [row["entity"] for row in rows])
    seconds = time.perf_counter() - start
    rows = read(test)
    print(seconds, svm.score(words.transform(row["text"] for row in rows), [row["entity"] for row in rows]))


main(*sys.argv[1:])
