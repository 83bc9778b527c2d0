"""The agent that reads pay slips and bank statements."""
