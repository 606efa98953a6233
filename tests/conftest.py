def pytest_configure(config):
    config.addinivalue_line("markers", "unbundled: tabs fetch each script by itself, as they do in Foundry")
