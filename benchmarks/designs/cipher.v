// Which key makes a Feistel cipher with Simon's round function encrypt some blocks as SECRET does?
module cipher #(parameter ROUNDS = 6, BLOCKS = 3, parameter [63:0] SECRET = 64'h9e3779b97f4a7c15)
    (input [63:0] key, output found);
  function [31:0] encrypt(input [63:0] key, input [31:0] block);
    reg [15:0] x, y;
    integer round;
    begin
      {x, y} = block;
      for (round = 0; round < ROUNDS; round = round + 1) begin
        {x, y} = {y ^ {x[14:0], x[15]} & {x[7:0], x[15:8]} ^ {x[13:0], x[15:14]} ^ key[15:0], x};
        key = {key[15:0] ^ key[31:16] ^ {key[50:48], key[63:51]} ^ round[15:0], key[63:16]};
      end
      encrypt = {x, y};
    end
  endfunction
  wire [63:0] secret = SECRET; // given the parameter itself, Yosys 0.23 leaves no key that fits
  reg [BLOCKS-1:0] agrees;
  integer i;
  always @*
    for (i = 0; i < BLOCKS; i = i + 1)
      agrees[i] = encrypt(key, i * 32'h2545f491) == encrypt(secret, i * 32'h2545f491);
  assign found = &agrees;
endmodule
