"""A memo's pictures, as Vega-Lite specifications. They draw what was measured, and measure nothing.

They are plain dicts, made with NumPy alone, so that the browser page can make them too.
"""
