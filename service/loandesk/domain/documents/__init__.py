"""What pay slips and bank statements say, and the arithmetic that checks them."""
