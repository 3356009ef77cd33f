"""python -m tests.fuzz.run READER SECONDS. The corpus and any crashing input go to build/fuzz."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rummy_referee"]):
    from tests.fuzz import targets

reader, seconds = sys.argv[1:]
corpus = Path("build/fuzz") / reader
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(targets.seeds()[reader]):
    (corpus / f"seed-{number}").write_bytes(seed)
flags = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={corpus}-", "-verbosity=0"]
atheris.Setup([sys.argv[0], str(corpus), *flags, "-print_final_stats=1"], getattr(targets, reader))
atheris.Fuzz()
