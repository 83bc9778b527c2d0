"""Measures a model beside the rules, through the same job record, gateway and checks as in service."""
