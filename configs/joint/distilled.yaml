# Over minilm.yaml: the model that ships, which also learns from teacher.yaml's kept answers.
name: distilled
model:
  init_args:
    warm_start: runs/joint/minilm/seed-0/best.ckpt
    warm_heads: true
    encoder_lr: 2.0e-4
    embedding_lr: 4.0e-4
    mixed_weight: 3.0
    boundary_limit: 16.0
    distillation: 1.0
    teachers:
      unlabelled_chats: [results/teacher/lessons.npz]
      everyday_english: [results/teacher/lessons.npz]
      erc_meld: [results/teacher/lessons.npz]
      edos: [results/teacher/lessons.npz]
      twitter_care: [results/teacher/lessons.npz]
    leanings:
      # In support, an upset customer who is missed costs more than a false alarm.
      twitter_care: 3.5
      multidogo: 3.5
      unlabelled_chats/multidogo: 3.5
      everyday_english/english_dialogues_support: 3.5
      everyday_english/english_dialogues_service: 3.5
      ubuntu_irc: 1.5
      unlabelled_chats/ubuntu_irc: 1.5
      everyday_english/english_sentences_events: 1.5
      everyday_english/english_sentences_incidents: 1.5
      # Half of its training file is emotional, far more than of real chats.
      emocontext: -1.0
      unlabelled_chats/emocontext: -1.0
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - { class_path: datamodules.segmentation.Segmentation, init_args: { share: 2.5 } }
      - { class_path: datamodules.meld.Meld, init_args: { share: 1.5 } }
      - { class_path: datamodules.ediref.MasacErc, init_args: { chunk: 24 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.3, joins: 40000 } }
      - { class_path: datamodules.everyday.EverydayEnglish, init_args: { joins: 4000 } }
      - { class_path: datamodules.everyday.EverydayHinglish, init_args: { joins: 800 } }
      - { class_path: datamodules.everyday.EverydayHindi, init_args: { joins: 400 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care, share: 2 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
    extra:
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: topical_chat, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: convabuse, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.chats.Chats, init_args: { source: xed, share: 0.8 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: empathic_reactions, share: 0.4 } }
      - { class_path: datamodules.last_turns.Edos, init_args: { share: 0.4 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.25 } }
      - { class_path: datamodules.last_turns.EmoSen, init_args: { share: 0.6 } }
      - { class_path: datamodules.segmentation.LlamaReplies, init_args: { share: 0.4 } }
      - class_path: datamodules.chats.UnlabelledChats
        init_args:
          share: 0.9
          turns:
            casino: 6500
            convabuse: 6500
            edos: 14000
            emocontext: 45000
            empathic_reactions: 1500
            goemotions: 44000
            multidogo: 8000
            topical_chat: 17000
            ubuntu_irc: 3000
            xed: 25000
    batch_size: 384
    augment: true
trainer:
  max_epochs: 3
