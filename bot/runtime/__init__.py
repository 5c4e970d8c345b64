"""The process: logs, heartbeat, background tasks, the rate limiter and worker processes."""
