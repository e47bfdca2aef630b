# Section 6.3: trained and tested on the turns inside the zone alone.
name: zone_only
model:
  init_args:
    zone_only: true
