"""Times takg cluster beside scikit-learn, and prints scikit-learn's figures for docs/similarity.md.

Usage: network.py TAKG DATA
"""

import csv
import gzip
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time

import numpy as np
from sklearn.cluster import SpectralClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import kneighbors_graph
from sklearn.svm import LinearSVC

TAKG, DATA = sys.argv[1:]
POSTS = f"{DATA}/newsgroups/posts.csv.gz"
GRAPHS = {"words": [], "WordNet": ["--graph", f"{DATA}/graphs/wordnet-nouns.nt.gz"]}
TASKS = {
    "SIM": ["comp.graphics", "comp.sys.mac.hardware", "comp.os.ms-windows.misc"],
    "DIF": ["rec.autos", "comp.os.ms-windows.misc", "sci.space"],
}


def read_posts():
    csv.field_size_limit(1 << 20)
    with gzip.open(POSTS, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], np.array([row["entity"] for row in rows])


def tfidf(texts):
    return TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english").fit_transform(texts)


def scikit_cluster(seed):
    """Returns the seconds from file to clusters, less Python's start and imports, and the NMI."""
    start = time.perf_counter()
    texts, labels = read_posts()
    neighbours = kneighbors_graph(tfidf(texts), 100, metric="cosine", n_jobs=-1)
    spectral = SpectralClustering(5, affinity="precomputed", eigen_solver="lobpcg", random_state=seed)
    clusters = spectral.fit_predict((neighbours + neighbours.T) / 2)
    return time.perf_counter() - start, normalized_mutual_info_score(labels, clusters)


def takg_cluster(texts, graph):
    """Returns the seconds and the megabytes that the whole process took."""
    start = time.perf_counter()
    command = [TAKG, "cluster", "--texts", texts, "-k", "5", "--json", *graph]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def print_scale(texts, labels):
    """Each of the 50,000 texts is half of one post and half of another from its group."""
    chance = random.Random(0)
    groups = [[text.split() for text, its in zip(texts, labels) if its == label] for label in sorted(set(labels))]
    with tempfile.NamedTemporaryFile("w", suffix=".csv", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["text"])
        for _ in range(50_000):
            first, second = chance.sample(chance.choice(groups), 2)
            table.writerow([" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :])])
        file.flush()
        for name, graph in GRAPHS.items():
            print("50,000 texts, {}: {:.1f} s, {:.0f} MB".format(name, *takg_cluster(file.name, graph)))


def print_speed():
    rounds = [[scikit_cluster(seed)] + [takg_cluster(POSTS, graph) for graph in GRAPHS.values()] for seed in range(5)]
    (theirs, _), *ours = np.median(rounds, axis=0)
    print(f"scikit-learn spectral: {theirs:.2f} s, NMI {np.mean(rounds, axis=0)[0][1]:.3f}")
    for name, (seconds, _) in zip(GRAPHS, ours):
        print(f"takg cluster, {name}: {seconds:.2f} s, {theirs / seconds:.1f} times as fast")


def print_accuracy(texts, labels):
    rows, pairs = tfidf(texts), np.triu_indices(len(texts), 1)
    same = labels[:, None] == labels[None, :]
    print(f"scikit-learn correlation of cosine: {np.corrcoef((rows @ rows.T).toarray()[pairs], same[pairs])[0, 1]:.3f}")
    for name, groups in TASKS.items():
        scores = []
        for pair in itertools.combinations(groups, 2):
            kept = np.flatnonzero(np.isin(labels, pair))
            folds = PredefinedSplit(np.arange(len(kept)) % 5)
            scores.append(cross_val_score(LinearSVC(), tfidf([texts[i] for i in kept]), labels[kept], cv=folds).mean())
        print(f"scikit-learn linear SVM on {name}: {np.mean(scores):.3f}")


# A child's peak memory starts from its parent's, so scale goes first, while this process is small.
print_scale(*read_posts())
print_speed()
print_accuracy(*read_posts())
