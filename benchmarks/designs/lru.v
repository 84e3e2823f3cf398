// Do a cache's ways ever rank differently by their ages than by a list in the order of use?
module lru #(parameter ORDER = 3) (input clock, input [ORDER-1:0] used, output found);
  localparam WAYS = 1 << ORDER;
  // Both are stored as differences from the start, at which way i has rank i.
  reg [WAYS*ORDER-1:0] age_changes, list_changes, start;
  wire [WAYS*ORDER-1:0] ages = age_changes ^ start, list = list_changes ^ start;
  reg [WAYS*ORDER-1:0] new_ages, new_list;
  reg is_past;
  integer i;
  always @* begin
    new_list = {list, used};
    is_past = 0;
    for (i = 0; i < WAYS; i = i + 1) begin
      start[i*ORDER+:ORDER] = i;
      new_ages[i*ORDER+:ORDER] =
          i == used ? 0 : ages[i*ORDER+:ORDER] + (ages[i*ORDER+:ORDER] < ages[used*ORDER+:ORDER]);
      if (is_past) new_list[i*ORDER+:ORDER] = list[i*ORDER+:ORDER];
      is_past = is_past || list[i*ORDER+:ORDER] == used;
    end
  end
  always @(posedge clock) {age_changes, list_changes} <= {new_ages ^ start, new_list ^ start};
  assign found = list[ages[used*ORDER+:ORDER]*ORDER+:ORDER] != used;
endmodule
