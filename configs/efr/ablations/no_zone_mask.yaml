# Table 9: the same weights, tested without the zone mask.
name: no_zone_mask
model:
  init_args:
    zone_mask: false
weights: transformer
