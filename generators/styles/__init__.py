"""How people type and speak: what chat and speech have, and translations lack."""
