# What `emotrace experiments GROUP` runs. Later configs in a list are overlays on the first.
reproduce-seg:
  - configs: [emoseg/bilstm.yaml]
reproduce-erc:
  - configs: [erc/memory_masac.yaml]
reproduce-efr:
  - configs: [efr/transformer_masac.yaml]
  - configs: [efr/transformer_meld.yaml]

ablations-seg:
  - configs: [emoseg/ngram.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/ngram_2.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/ngram_3.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/conjunctions.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/softmax.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/mlp.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/lstm_2.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/bilstm_2.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/lstm_4.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/oracle.yaml]
ablations-erc:
  - configs: [erc/neutral_masac.yaml]
  - configs: [erc/probe_masac.yaml]
  - configs: [erc/memory_masac.yaml, erc/ablations/no_speakers.yaml]
  - configs: [erc/memory_masac.yaml, erc/ablations/no_memory.yaml]
ablations-efr:
  - configs: [efr/rule_masac.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/earlier_baseline.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_speakers.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_emotions.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_zone_mask.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/zone_only.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_window.yaml]
  - configs: [efr/rule_meld.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/earlier_baseline.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_speakers.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_emotions.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_zone_mask.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/zone_only.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_window.yaml]

best-seg:
  - configs: [emoseg/best.yaml]
    seeds: 3
best-erc-meld:
  - configs: [erc/best_meld.yaml]
best-erc-masac:
  - configs: [erc/best_masac.yaml]
quick-erc:
  - configs: [erc/quick_meld.yaml]
  - configs: [erc/quick_masac.yaml]
    seeds: 3
best-efr:
  - configs: [efr/best_masac.yaml]
    seeds: 3
  - configs: [efr/best_meld.yaml]
    seeds: 3

bundled:
  - configs: [joint/bundled.yaml]
  - configs: [joint/bundled.yaml, joint/measure/erc_meld.yaml]
  - configs: [joint/bundled.yaml, joint/measure/erc_masac.yaml]
  - configs: [joint/bundled.yaml, joint/measure/efr_meld.yaml]
  - configs: [joint/bundled.yaml, joint/measure/goemotions.yaml]
  - configs: [joint/bundled.yaml, joint/measure/efr_meld.yaml, joint/measure/end_to_end.yaml]
predicted-emotions: # after best-efr, whose weights it tests
  - configs: [efr/best_masac.yaml, efr/ablations/predicted_emotions.yaml]
    seeds: 3
  - configs: [efr/best_meld.yaml, efr/ablations/predicted_emotions.yaml]
    seeds: 3

demo:
  - configs: [emoseg/bilstm.yaml, demo/segmentation.yaml]
  - configs: [erc/memory_masac.yaml, demo/erc.yaml]
  - configs: [efr/transformer_meld.yaml, demo/efr.yaml]
