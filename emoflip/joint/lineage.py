"""Everything that a checkpoint has learnt from."""

from itertools import chain
from pathlib import Path

from emotrace.training.runs import checkpoints, recipes


def corpora_behind(checkpoint: str | Path) -> set[str]:
    """The names of its corpora, and of those behind its teachers and its warm start."""
    if not Path(checkpoint).exists():
        return {"an earlier checkpoint that is gone"}
    recipe = checkpoints.recipe_of(checkpoints.read(checkpoint, tensors=False))
    arguments = recipe["model"]["init_args"]
    earlier = [arguments.get("warm_start"), *chain(*(arguments.get("teachers") or {}).values())]
    data = recipes.datamodule(recipe["data"])
    own: set[str] = data.learnt_from() if data else {"data that a checkpoint does not name"}
    return own.union(*map(corpora_behind, filter(None, earlier)))
