# Over minilm.yaml and continued.yaml: the last stage, with more weight on dialogues and causes.
name: final
model:
  init_args:
    warm_start: runs/joint/distilled/seed-0/best.ckpt
    encoder_lr: 8.0e-5
    embedding_lr: 1.5e-4
    lr: 6.0e-4
    trigger_loss: 3.0
    leanings:
      twitter_care: 5.0
      multidogo: 4.0
      ubuntu_irc: 2.0
      everyday_english/english_dialogues_support: 5.0
      everyday_english/english_dialogues_service: 5.0
      # In small talk, people mark a passing worry or regret far less often than our guide does.
      casino: &small_talk { sadness: 1.0, fear: 2.0, joy: -0.5 }
      everyday_english/english_dialogues_daily: *small_talk
      everyday_english/english_dialogues_errands: *small_talk
      everyday_english/english_dialogues_social: *small_talk
      everyday_english/english_dialogues_talk: *small_talk
      everyday_english/english_dialogues_spoken: 2.0
      everyday_english/english_sentences_events: 1.5
      everyday_english/english_sentences_incidents: 1.5
      emocontext: -1.0
data:
  init_args:
    corpora:
      - { class_path: datamodules.segmentation.Segmentation, init_args: { share: 2.5 } }
      - { class_path: datamodules.meld.Meld, init_args: { share: 1.7 } }
      - { class_path: datamodules.ediref.MasacErc, init_args: { chunk: 24, share: 0.8 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.15, joins: 40000 } }
      - { class_path: datamodules.everyday.EverydayEnglish, init_args: { share: 1.2, joins: 1500 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care, share: 3 } }
    extra:
      - { class_path: datamodules.causes.MeldCauses }
      - { class_path: datamodules.everyday.EverydayHinglish, init_args: { share: 0.7, joins: 500 } }
      - { class_path: datamodules.everyday.EverydayHindi, init_args: { share: 0.6, joins: 400 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino, share: 0.4 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo, share: 2 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.25 } }
      - { class_path: datamodules.last_turns.EmoSen, init_args: { share: 0.5 } }
