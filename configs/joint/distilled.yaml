# Over minilm.yaml and continued.yaml: the second stage also learns from teacher.yaml's labels.
name: distilled
model:
  init_args:
    distillation: 0.5
    teachers:
      unlabelled_chats: [runs/joint/teacher/seed-0/best.ckpt]
data:
  init_args:
    extra+:
      - class_path: datamodules.chats.UnlabelledChats
        init_args:
          turns:
            casino: 5000
            convabuse: 6500
            edos: 16000
            emocontext: 36000
            multidogo: 12000
            topical_chat: 3000
            ubuntu_irc: 3000
            xed: 24000
