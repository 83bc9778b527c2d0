"""A credit policy: how it is written, checked, applied and tried on past applications."""
