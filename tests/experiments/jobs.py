"""Functions for the runner's tests to run in other processes."""

import os
import time
from pathlib import Path


def note(log, word):
    with open(log, "a") as file:
        print(word, file=file)
    if word == "fail":
        raise ValueError("as asked")
    while word == "wait" and not Path(f"{log}.go").exists():
        time.sleep(0.05)
    return {"word": word, "threads": os.environ["OPENBLAS_NUM_THREADS"]}
