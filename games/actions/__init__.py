"""Every write, one module a topic. People, jobs and moderators all come through here."""
