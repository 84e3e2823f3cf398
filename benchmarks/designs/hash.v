// Which message gives zeros in the first bits of a hash that adds, rotates and chooses as MD4 does?
module hash #(parameter STEPS = 20, ZEROS = 128) (input [511:0] message, output found);
  reg [31:0] a, b, c, d, sum;
  integer step;
  always @* begin
    {a, b, c, d} = 128'h67452301efcdab8998badcfe10325476;
    for (step = 0; step < STEPS; step = step + 1) begin
      sum = step < 16 ? a + (b & c | ~b & d) + message[32*step+:32]
                      : a + (b & c | b & d | c & d) + message[32*(step%4*4+step%16/4)+:32] + step;
      {a, b, c, d} = {d, sum << 3 + step % 4 * 4 | sum >> 29 - step % 4 * 4, b, c};
    end
  end
  assign found = {a, d, c, b} << 128 - ZEROS == 128'b0;
endmodule
