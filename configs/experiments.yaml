# What `emotrace experiments GROUP` runs. Later configs in a list are overlays on the first.
reproduce-seg:
  - configs: [emoseg/bilstm.yaml]
    seeds: 3
reproduce-erc:
  - configs: [erc/memory_masac.yaml]
    seeds: 5
reproduce-efr:
  - configs: [efr/transformer_masac.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml]
    seeds: 5

ablations-seg:
  - configs: [emoseg/ngram.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/ngram_2.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/ngram_3.yaml]
  - configs: [emoseg/ngram.yaml, emoseg/ablations/conjunctions.yaml]
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/softmax.yaml]
    seeds: 5
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/mlp.yaml]
    seeds: 5
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/lstm_2.yaml]
    seeds: 5
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/bilstm_2.yaml]
    seeds: 5
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/lstm_4.yaml]
    seeds: 5
  - configs: [emoseg/bilstm.yaml, emoseg/ablations/oracle.yaml]
ablations-erc:
  - configs: [erc/neutral_masac.yaml]
  - configs: [erc/probe_masac.yaml]
    seeds: 5
  - configs: [erc/memory_masac.yaml, erc/ablations/no_speakers.yaml]
    seeds: 5
  - configs: [erc/memory_masac.yaml, erc/ablations/no_memory.yaml]
    seeds: 5
ablations-efr:
  - configs: [efr/rule_masac.yaml]
  - configs: [efr/transformer_masac.yaml, efr/ablations/earlier_baseline.yaml]
    seeds: 5
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_speakers.yaml]
    seeds: 5
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_emotions.yaml]
    seeds: 5
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_zone_mask.yaml]
    seeds: 5
  - configs: [efr/transformer_masac.yaml, efr/ablations/zone_only.yaml]
    seeds: 5
  - configs: [efr/transformer_masac.yaml, efr/ablations/no_window.yaml]
    seeds: 5
  - configs: [efr/rule_meld.yaml]
  - configs: [efr/transformer_meld.yaml, efr/ablations/earlier_baseline.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_speakers.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_emotions.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_zone_mask.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml, efr/ablations/zone_only.yaml]
    seeds: 5
  - configs: [efr/transformer_meld.yaml, efr/ablations/no_window.yaml]
    seeds: 5

best-seg:
  - configs: [emoseg/best.yaml]
    seeds: 2
best-erc-meld:
  - configs: [erc/best_meld.yaml]
best-erc-masac:
  - configs: [erc/best_masac.yaml]
  - configs: [erc/devanagari_masac.yaml]
  - configs: [erc/devanagari_masac.yaml, erc/ablations/augmented.yaml]
quick-erc:
  - configs: [erc/quick_meld.yaml]
  - configs: [erc/quick_masac.yaml]
    seeds: 3
best-efr:
  - configs: [efr/best_masac.yaml]
    seeds: 5
  - configs: [efr/best_meld.yaml]
    seeds: 5
ablations-best-efr:
  - configs: [efr/best_meld.yaml, efr/ablations/no_first_stage.yaml]
    seeds: 5
  - configs: [efr/best_meld.yaml, efr/ablations/one_network.yaml]
    seeds: 5
  - configs: [efr/best_meld.yaml, efr/ablations/whole_window.yaml]
    seeds: 5

bundled:
  - configs: [joint/bundled.yaml]
  - configs: [joint/bundled.yaml, joint/measure/erc_meld.yaml]
  - configs: [joint/bundled.yaml, joint/measure/erc_masac.yaml]
  - configs: [joint/bundled.yaml, joint/measure/efr_meld.yaml]
  - configs: [joint/bundled.yaml, joint/measure/goemotions.yaml]
  - configs: [joint/bundled.yaml, joint/measure/efr_meld.yaml, joint/measure/end_to_end.yaml]
predicted-emotions: # after best-efr, whose weights it tests
  - configs: [efr/best_masac.yaml, efr/ablations/predicted_emotions.yaml]
    seeds: 5
  - configs: [efr/best_meld.yaml, efr/ablations/predicted_emotions.yaml]
    seeds: 5

demo:
  - configs: [emoseg/bilstm.yaml, demo/segmentation.yaml]
  - configs: [erc/memory_masac.yaml, demo/erc.yaml]
  - configs: [efr/transformer_meld.yaml, demo/efr.yaml]
