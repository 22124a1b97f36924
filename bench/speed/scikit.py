"""The scikit-learn peer, a program as contenders/program.ts describes.

Each lap runs from a table to the result. Python's start and its imports are not timed.
"""

import csv
import gzip
import json
import sys
import time

import numpy as np
from joblib import Parallel, cpu_count, delayed
from sklearn.cluster import SpectralClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.neighbors import kneighbors_graph
from sklearn.svm import LinearSVC


def read(path):
    csv.field_size_limit(2**30)
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], np.array([row["entity"] for row in rows])


def vectorizer(**settings):
    return TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2, **settings)


def fit_against_the_rest(rows, classes, share):
    """Returns the weights and the intercepts of a share of the classes. LinearSVC itself uses one core."""
    # These are the fastest settings that come within about a point of the best on a validation fold.
    svm = LinearSVC(C=0.5, tol=1.5, random_state=0).fit(rows, np.where(np.isin(classes, share), classes, -1))
    own = svm.classes_ >= 0
    return svm.coef_.astype(np.float32)[own], svm.intercept_[own]


# Each verb returns a function that makes its note, off the clock.


def train(task, texts, labels):
    words = vectorizer(strip_accents="unicode")
    rows = words.fit_transform(texts)
    names, classes = np.unique(labels, return_inverse=True)
    # Starting the other processes takes longer than a small task.
    shares = np.array_split(np.arange(len(names)), cpu_count() if len(names) > 500 else 1)
    fitted = Parallel(len(shares))(delayed(fit_against_the_rest)(rows, classes, share) for share in shares)

    def note():
        tests, truth = read(task["test"])
        tests = words.transform(tests).astype(np.float32)
        scores = np.hstack([tests @ weights.T + intercepts for weights, intercepts in fitted])
        return f"top-1 {np.mean(names[scores.argmax(axis=1)] == truth):.3f}"

    return note


def cluster(task, texts, labels):
    neighbours = kneighbors_graph(vectorizer().fit_transform(texts), 100, metric="cosine", n_jobs=-1)
    spectral = SpectralClustering(task["clusters"], affinity="precomputed", eigen_solver="lobpcg", random_state=0)
    clusters = spectral.fit_predict((neighbours + neighbours.T) / 2)
    return lambda: f"NMI {normalized_mutual_info_score(labels, clusters):.3f}"


def compare(task, texts, _):
    words = vectorizer()
    cosines = words.fit_transform(texts) @ words.transform([task["requests"][0]["text"]]).T
    np.argsort(-cosines.toarray().ravel())[:10]
    return lambda: ""


def main():
    task = json.loads(sys.stdin.readline())
    start = time.perf_counter()
    note = {"train": train, "cluster": cluster, "compare": compare}[task["verb"]](task, *read(task["files"]["texts"][0]))
    print(json.dumps({"seconds": time.perf_counter() - start, "note": note()}))


if __name__ == "__main__":
    main()
