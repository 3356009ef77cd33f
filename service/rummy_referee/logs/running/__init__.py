"""Taking logs through their stages, on the processes of one machine or on a cluster."""
