"""Time `pliant train` beside vectorised NumPy with pandas, and print a Markdown table.

Usage: python3 tests/training_speed.py target/release/pliant
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5


def peer(path: str) -> None:
    """Read, align and analyse shapes; print the seconds and the percentages."""
    import numpy as np
    import pandas as pd

    started = time.perf_counter()
    shapes = np.ascontiguousarray(pd.read_csv(path).to_numpy()).view(np.complex128)
    shapes = shapes - shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True)
    mean = shapes[0]
    for _ in range(5):
        turns = np.conj(shapes @ mean.conj())
        turns /= np.abs(turns)
        mean = turns @ shapes / len(shapes)
    rows = (shapes * turns[:, None] - mean).view(np.float64)
    variances = np.linalg.eigh(rows.T @ rows / len(rows))[0][::-1]
    seconds = time.perf_counter() - started
    percent = list(100 * variances[:16] / variances.sum())
    print(json.dumps({"seconds": seconds, "variance_percent": percent}))


def make_shapes(pliant: str, path: str, count: str, landmarks: str) -> None:
    """Write noisy superellipses in random poses, to three decimals as trackers do."""
    import numpy as np
    import pandas as pd

    synth = [pliant, "synth", "superellipse", "-n", count, "--points", landmarks]
    subprocess.run([*synth, "-o", path], check=True)
    table = pd.read_csv(path).iloc[:, : 2 * int(landmarks)]
    random = np.random.default_rng(1)
    poses = 3 * np.exp(random.normal(0, 0.2, (len(table), 2)).view(np.complex128))
    shapes = np.ascontiguousarray(table.to_numpy()).view(np.complex128) * poses
    rows = shapes.view(np.float64) + random.normal(400, 1, table.shape)
    posed = pd.DataFrame(rows, columns=table.columns)
    posed.to_csv(path, index=False, float_format="%.3f")


def measure(command: list[str]) -> tuple[float, float, list[float]]:
    """Return a command's least seconds, its peak megabytes and its percentages."""
    seconds, megabytes = [], []
    for _ in range(RUNS):
        started = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            assert child.stdout is not None
            result = json.load(child.stdout)
            usage = os.wait4(child.pid, 0)[2]
        # The peer times itself, so that starting Python does not count against it.
        seconds.append(result.get("seconds", time.perf_counter() - started))
        megabytes.append(usage.ru_maxrss / 1024)
    return min(seconds), max(megabytes), result["variance_percent"]


def main(pliant: str) -> None:
    """Measure each size of input."""
    myself = [sys.executable, __file__]
    print("| Shapes × landmarks | `--kind linear` | `--kind auto` | NumPy and pandas |")
    print("|---|--:|--:|--:|")
    for count, landmarks in [(10_000, 68), (100_000, 68), (50, 5000)]:
        with tempfile.TemporaryDirectory() as folder:
            path, model = (str(Path(folder, name)) for name in ("in.csv", "out.json"))
            # NumPy stays out of this process, since a child's peak memory starts at ours.
            sizes = [str(count), str(landmarks)]
            subprocess.run([*myself, "--make", pliant, path, *sizes], check=True)
            train = [pliant, "train", path, "--json", "-o", model, "--kind"]
            results = [measure([*train, kind]) for kind in ("linear", "auto")]
            if count > 2 * landmarks:
                results.append(measure([*myself, "--peer", path]))
                pairs = zip(results[0][2], results[2][2], strict=False)
                if any(abs(ours - theirs) > 0.02 for ours, theirs in pairs):
                    sys.exit("pliant and NumPy disagree about the variances")
        cells = [f"{seconds:.2f} s, {peak:.0f} MB" for seconds, peak, _ in results]
        print(f"| {count:,} × {landmarks:,} | {' | '.join([*cells, ''][:3])} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--peer", csv]:
            peer(csv)
        case ["--make", *arguments]:
            make_shapes(*arguments)
        case [command_path]:
            main(command_path)
        case _:
            sys.exit(__doc__)
