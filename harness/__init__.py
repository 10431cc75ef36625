"""What tests and benchmarks both use: real servers, stand-in models, a browser and cases. It is not in the wheel."""
