"""The rows that time_frameworks.py times: a module for each library."""
