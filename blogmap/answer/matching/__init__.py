"""The blog and the status of a link. Stages and exporters both ask matcher.py, and nowhere else."""
