"""An application: its fields, and the facts that follow from them."""
