"""Pure lending logic: no storage, network or model."""
