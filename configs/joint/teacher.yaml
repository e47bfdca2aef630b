# The teacher of the model that ships. It reads English only.
task: joint
name: teacher
model:
  class_path: emoflip.joint.script_teacher.ScriptTeacher
  init_args:
    encoder: FacebookAI/roberta-base
    window: 160
    top_layers: 8
    encoder_dropout: false
    encoder_lr: 5.0e-5
    lr: 7.0e-4
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - { class_path: datamodules.everyday.EverydayEnglish }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care } }
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
    extra:
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc, share: 0.7 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: topical_chat, share: 0.6 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: convabuse } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.chats.Chats, init_args: { source: xed } }
      - { class_path: datamodules.last_turns.Edos, init_args: { share: 0.4 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.1 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.1 } }
      # Never drawn: they are listed so that their validation and test text is kept out.
      - { class_path: datamodules.meld.Meld, init_args: { share: 0 } }
      - { class_path: datamodules.segmentation.Segmentation, init_args: { share: 0 } }
    batch_size: 56
trainer:
  max_epochs: 1
