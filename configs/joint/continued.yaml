# Over minilm.yaml: the second stage, with more weight on spans and on the research corpora.
name: continued
model:
  init_args:
    warm_start: runs/joint/minilm/seed-0/best.ckpt
    warm_heads: true
    encoder_lr: 1.2e-4
    embedding_lr: 2.5e-4
    lr: 6.0e-4
    mixed_weight: 3.0
    boundary_limit: 16.0
    leanings:
      # In support, an upset customer who is missed costs more than a false alarm.
      twitter_care: 1.0
      multidogo: 1.0
      everyday_english/english_dialogues_support: 1.0
      everyday_english/english_dialogues_service: 1.0
      # Half of its training file is emotional, far more than of real chats.
      emocontext: -1.0
data:
  init_args:
    corpora:
      - { class_path: datamodules.segmentation.Segmentation, init_args: { share: 4 } }
      - { class_path: datamodules.meld.Meld, init_args: { share: 2.6 } }
      - { class_path: datamodules.ediref.MasacErc, init_args: { chunk: 24, share: 1.6 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.32, joins: 24000 } }
      - { class_path: datamodules.everyday.EverydayEnglish, init_args: { share: 1.7, joins: 2500 } }
      - { class_path: datamodules.everyday.EverydayHinglish, init_args: { joins: 800 } }
      - { class_path: datamodules.everyday.EverydayHindi, init_args: { joins: 400 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care, share: 2 } }
    extra:
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: topical_chat, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: convabuse, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.chats.Chats, init_args: { source: xed, share: 0.8 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: empathic_reactions, share: 0.4 } }
      - { class_path: datamodules.last_turns.Edos, init_args: { share: 0.4 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.3 } }
      - { class_path: datamodules.last_turns.EmoSen, init_args: { share: 0.7 } }
      - { class_path: datamodules.segmentation.LlamaReplies, init_args: { share: 0.6 } }
trainer:
  max_epochs: 1
