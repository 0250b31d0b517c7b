pragma circom 2.1.6;

include "@zk-email/circuits/email-verifier.circom";

component main = EmailVerifier(640, 768, 121, 17, 0, 0, 0, 0);
