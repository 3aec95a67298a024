"""Speed and accuracy, measured. docs/performance.md has the method and the figures."""
