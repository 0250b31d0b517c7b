pragma circom 2.1.6;

include "@semaphore-protocol/circuits/src/semaphore.circom";

component main {public [message, scope]} = Semaphore(20);
