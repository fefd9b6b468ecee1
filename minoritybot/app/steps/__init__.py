"""The addresses of each step. All take and give JSON."""
