"""`make tables`: the pages of results, their plots and the README's scores, all from results/."""
