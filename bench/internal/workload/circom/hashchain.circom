pragma circom 2.0.0;

// A chain of permutations with the shape of Poseidon. It is not a secure hash.

template Fifth() {
    signal input in;
    signal output out;
    signal square;
    signal fourth;
    square <== in * in;
    fourth <== square * square;
    out <== fourth * in;
}

// Each round raises the first `width` lanes to the fifth power and mixes all three.
template Rounds(first, count, width) {
    signal input in[3];
    signal output out[3];
    signal state[count + 1][3];
    signal raised[count][3];
    component box[count][width];
    for (var j = 0; j < 3; j++) {
        state[0][j] <== in[j];
    }
    for (var r = 0; r < count; r++) {
        for (var j = 0; j < width; j++) {
            box[r][j] = Fifth();
            box[r][j].in <== state[r][j] + (3 * (first + r) + j + 1) * 11400714819323198485;
            raised[r][j] <== box[r][j].out;
        }
        for (var j = width; j < 3; j++) {
            raised[r][j] <== state[r][j];
        }
        var total = raised[r][0] + raised[r][1] + raised[r][2];
        for (var j = 0; j < 3; j++) {
            state[r + 1][j] <== total + (j + 1) * raised[r][j];
        }
    }
    for (var j = 0; j < 3; j++) {
        out[j] <== state[count][j];
    }
}

template Hash() {
    signal input left;
    signal input right;
    signal output out;
    component head = Rounds(0, 4, 3);
    component middle = Rounds(4, 56, 1);
    component tail = Rounds(60, 4, 3);
    head.in[0] <== 0;
    head.in[1] <== left;
    head.in[2] <== right;
    for (var j = 0; j < 3; j++) {
        middle.in[j] <== head.out[j];
    }
    for (var j = 0; j < 3; j++) {
        tail.in[j] <== middle.out[j];
    }
    out <== tail.out[0];
}

template Main(n) {
    signal input x[n + 1];
    signal output out;
    component hash[n];
    var digest = x[0];
    for (var i = 0; i < n; i++) {
        hash[i] = Hash();
        hash[i].left <== digest;
        hash[i].right <== x[i + 1];
        digest = hash[i].out;
    }
    out <== digest;
}
