# The teacher of the model that ships. It reads English only, and wants a GPU.
task: joint
name: teacher
model:
  class_path: emoflip.joint.script_teacher.ScriptTeacher
  init_args:
    encoder: FacebookAI/roberta-large
    window: 320
    encoder_lr: 3.0e-5
    lr: 5.0e-4
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - { class_path: datamodules.everyday.EverydayEnglish }
      - { class_path: datamodules.chats.Chats, init_args: { source: twitter_care, share: 1.5 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: edos } }
    extra:
      - { class_path: datamodules.chats.Chats, init_args: { source: ubuntu_irc } }
      - { class_path: datamodules.chats.Chats, init_args: { source: casino } }
      - { class_path: datamodules.chats.Chats, init_args: { source: topical_chat, share: 0.7 } }
      - { class_path: datamodules.chats.Chats, init_args: { source: convabuse } }
      - { class_path: datamodules.chats.Chats, init_args: { source: multidogo } }
      - { class_path: datamodules.chats.Chats, init_args: { source: xed } }
      - { class_path: datamodules.chats.Chats, init_args: { source: empathic_reactions } }
      - { class_path: datamodules.last_turns.Edos, init_args: { share: 0.4 } }
      - { class_path: datamodules.last_turns.EmoContext, init_args: { share: 0.15 } }
      - { class_path: datamodules.sentences.GoEmotions, init_args: { share: 0.3 } }
      - { class_path: datamodules.meld.Meld, init_args: { share: 0.7 } }
      - { class_path: datamodules.causes.MeldCauses, init_args: { share: 0.7 } }
      # Never drawn: it is listed so that its validation and test text is kept out.
      - { class_path: datamodules.segmentation.Segmentation, init_args: { share: 0 } }
    batch_size: 256
    augment: true
trainer:
  max_epochs: 2
