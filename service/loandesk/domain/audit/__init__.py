"""The record: steps, the hash chain that links them, and the bundle that exports them."""
