"""The names of the files in the benchmark's own folder of cases."""

TASK_FILE = "task.yaml"
SCHEDULES: dict[str, tuple[str, dict[str, str]]] = {
    "public-t2s-cases.txt": ("t2s", {}),
    "public-indoor-cases.txt": ("i2s", {"environment": "indoor"}),
    "public-outdoor-cases.txt": ("i2s", {"environment": "outdoor"}),
}
"""The track and groups of the cases in each list."""
