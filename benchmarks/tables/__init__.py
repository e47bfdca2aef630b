"""`make tables`: docs/results.md, its plots and the README's scores, all from results/."""
