"""The work of each kind of job. Each `work` gives the fields that its completed job holds."""
