"""What a hosted platform's client supplies. docs/extending.md has the steps."""

from .service import BadInput, Entry, Job, Service, Status, Trouble

__all__ = ["BadInput", "Entry", "Job", "Service", "Status", "Trouble"]
