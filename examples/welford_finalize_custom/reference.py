import numpy as np


def reference(means, squares, count):
    mean = means.mean(axis=-1)
    spread = count * (means - mean[..., np.newaxis]) ** 2
    return mean, (squares + spread).mean(axis=-1) / count
