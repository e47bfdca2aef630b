"""`make languages`: rebuild the language detector's tables."""

import numpy as np

from datamodules.languages import build, count
from emotrace.runtime.languages import TABLES

if __name__ == "__main__":
    tables = build(count())
    np.savez(TABLES, **tables._asdict())
    print(f"{TABLES}: {len(tables.hashes):,} words, {TABLES.stat().st_size:,} bytes")
