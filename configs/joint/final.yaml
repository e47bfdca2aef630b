# Over minilm.yaml and continued.yaml: a short last stage, which leans further on support chats.
name: final
model:
  init_args:
    warm_start: runs/joint/distilled/seed-0/best.ckpt
    encoder_lr: 5.0e-5
    embedding_lr: 1.0e-4
    lr: 5.0e-4
    distillation: 0.5
    teachers:
      unlabelled_chats: [runs/joint/teacher/seed-0/best.ckpt]
    leanings:
      twitter_care: 4.0
      multidogo: 4.0
      ubuntu_irc: 2.0
      everyday_english/english_dialogues_support: 4.0
      everyday_english/english_dialogues_service: 4.0
      everyday_english/english_sentences_events: 1.5
      everyday_english/english_sentences_incidents: 1.5
      emocontext: -1.0
data:
  init_args:
    corpora:
      - { class_path: datamodules.segmentation.Segmentation }
      - { class_path: datamodules.meld.Meld, init_args: { share: 0.7 } }
      - { class_path: datamodules.ediref.MasacErc, init_args: { chunk: 24, share: 0.3 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.08, joins: 40000 } }
      - { class_path: datamodules.everyday.EverydayEnglish, init_args: { share: 0.5, joins: 2500 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care, share: 1.5 } }
    extra:
      - { class_path: datamodules.everyday.EverydayHinglish, init_args: { share: 0.2, joins: 800 } }
      - { class_path: datamodules.everyday.EverydayHindi, init_args: { share: 0.25, joins: 400 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.4 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.06 } }
      - { class_path: datamodules.last_turns.EmoSen, init_args: { share: 0.15 } }
      - class_path: datamodules.chats.UnlabelledChats
        init_args: { turns: { casino: 1500, edos: 5000, topical_chat: 800 } }
