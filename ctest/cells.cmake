# Cell discovery.
