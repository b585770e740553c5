"""The lesson on testing a model: the folds, the matrix, the scores, importance and the curve."""
