"""Re-scrubs history with the workers of `run`, in a consumer group of its own."""
