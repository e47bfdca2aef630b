# The first stage of the model that ships. `make model` builds its encoder first.
task: joint
name: minilm
model:
  class_path: emoflip.joint.model.Joint
  init_args:
    encoder: runs/joint/encoder
    emphasis: true
    window: 64
    encoder_dropout: false
    hidden: 256
    context_turns: 10
    mood: true
    trigger_window: 13
    trigger_hidden: 96
    trigger_loss: 2.0
    skip_fillers: true
    encoder_lr: 1.5e-4
    embedding_lr: 4.0e-4
    lr: 1.0e-3
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - { class_path: datamodules.segmentation.Segmentation }
      - { class_path: datamodules.meld.Meld }
      - { class_path: datamodules.ediref.MasacErc, init_args: { chunk: 24 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.25, joins: 6000 } }
      - { class_path: datamodules.everyday.EverydayEnglish, init_args: { joins: 1000 } }
      - { class_path: datamodules.everyday.EverydayHinglish, init_args: { joins: 300 } }
      - { class_path: datamodules.everyday.EverydayHindi, init_args: { joins: 200 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care } }
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
    extra:
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino, share: 0.5 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: topical_chat, share: 0.5 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: convabuse, share: 0.7 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.chats.Chats, init_args: { source: xed } }
      - { class_path: datamodules.chats.Chats, init_args: { source: empathic_reactions, share: 0.4 } }
      - { class_path: datamodules.last_turns.Edos, init_args: { share: 0.5 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.3 } }
      - { class_path: datamodules.last_turns.EmoSen, init_args: { share: 0.4 } }
      - { class_path: datamodules.segmentation.LlamaReplies, init_args: { share: 0.15 } }
    batch_size: 128
    augment: true
trainer:
  max_epochs: 3
