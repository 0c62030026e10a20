"""Every module here is a suite: a one-line docstring, and `run(settings)`, which says if all went well."""
