"""The art itself: every drawing, as code for a pen."""
