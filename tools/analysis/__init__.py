"""The analysis that experiments share: project, fit a shape, check the fit, plot.

SciPy is imported inside the functions that use it, so that planning never pays for it.
"""
